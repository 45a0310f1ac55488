package shop

import (
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// regions lists each one's provinces, in pinyin and in Chinese.
var regions = [...]string{
	"beijing 北京 tianjin 天津 hebei 河北 shanxi 山西 neimenggu 内蒙古",
	"liaoning 辽宁 jilin 吉林 heilongjiang 黑龙江",
	"shanghai 上海 jiangsu 江苏 zhejiang 浙江 anhui 安徽 fujian 福建 jiangxi 江西 shandong 山东",
	// The benchmark's tool takes "Inner Mongolia" for Hubei. Its figure is the one that a model is told, so it is ours.
	"henan 河南 hubei 湖北 hunan 湖南 innermongolia",
	"guangdong 广东 guangxi 广西 hainan 海南 hongkong 香港 macau 澳门 taiwan 台湾",
	"sichuan 四川 chongqing 重庆 guizhou 贵州 yunnan 云南 tibet xizang 西藏",
	"shaanxi 陕西 gansu 甘肃 qinghai 青海 ningxia 宁夏 xinjiang 新疆",
}

var remote = strings.Fields("tibet xizang 西藏 xinjiang 新疆 qinghai 青海 neimenggu 内蒙古")

var daysBetween = [len(regions)][len(regions)]int{
	{1, 2, 2, 2, 3, 3, 3},
	{2, 1, 3, 3, 4, 4, 4},
	{2, 3, 1, 2, 2, 3, 4},
	{2, 3, 2, 1, 2, 2, 3},
	{3, 4, 2, 2, 1, 3, 4},
	{3, 4, 3, 2, 3, 1, 3},
	{3, 4, 4, 3, 4, 3, 1},
}

var carrierDays = map[string]int{
	"sf express": -2, "sf": -2, "jd logistics": -1, "jd": -1, "china post": 2,
	"yto express": 1, "zto express": 1, "sto express": 1, "yunda express": 1, "cainiao": 1,
}

var provinceNoise = strings.NewReplacer(" ", "", "province", "", "city", "", "省", "", "市", "")

// leastDays is the shortest delivery that the benchmark's tool ever gives.
const leastDays = 1

// DeliveryDays is not ok if a place is no province.
func DeliveryDays(origin, carrier, destination string) (days int, ok bool) {
	var region [2]int
	for k, place := range []string{origin, destination} {
		name := provinceNoise.Replace(model.Fold(place))
		region[k] = slices.IndexFunc(regions[:], func(names string) bool { return slices.Contains(strings.Fields(names), name) })
		if region[k] < 0 {
			return 0, false
		}
		if slices.Contains(remote, name) {
			days = 2
		}
	}
	return max(leastDays, days+daysBetween[region[0]][region[1]]+carrierDays[model.Fold(carrier)]), true
}
