package shop

import (
	"slices"
	"strings"
	"unicode"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

// garment is a kind of product, under the profile's name for its size.
type garment string

const (
	tops    garment = "tops"
	bottoms garment = "bottoms"
	shoes   garment = "shoes"
	// outfits cover the whole body. The profile has no size for them.
	outfits garment = "outfits"
)

var garmentNouns = map[garment][]string{
	tops: strings.Fields(`top tops tee tees shirt shirts overshirt blouse polo henley tank camisole jersey sweater sweatshirt hoodie hoody
		pullover jumper cardigan vest jacket blazer coat overcoat peacoat parka anorak windbreaker`),
	bottoms: strings.Fields(`bottoms bottom pants pant sweatpants trackpants trousers trouser slacks chinos jeans joggers jogger shorts
		boardshorts bermudas trunks tights tight leggings legging jeggings capris capri culottes cargos skirt miniskirt skort`),
	shoes: strings.Fields(`shoes shoe footwear sneakers sneaker trainers boots boot sandals sandal slippers slipper slides loafers loafer
		mules clogs heels pumps flats`),
	outfits: strings.Fields(`dress sundress gown jumpsuit playsuit romper overalls dungarees coveralls bodysuit tracksuit suit set`),
}

var letters = lazy.MustCompile(`\pL+`)

// nounOf is the last word of a name that tells of one of these kinds: a "Dress Shirt" is a shirt.
func nounOf(name string, among ...garment) (noun string, kind garment) {
	for _, word := range slices.Backward(letters.FindAllString(model.Fold(name), -1)) {
		for _, kind := range among {
			if slices.Contains(garmentNouns[kind], word) {
				return word, kind
			}
		}
	}
	return "", ""
}

// garmentOf tells the kind by the size and the name, as a product has no category. A number is the size of shoes or
// bottoms, whatever "High-Top" the name has.
func garmentOf(p *model.Product) (noun string, kind garment) {
	among := []garment{tops, bottoms, outfits, shoes}
	if size := textOf(p, sizeField); size != "" && !strings.ContainsFunc(size, unicode.IsLetter) {
		among = []garment{shoes, bottoms}
	}
	noun, kind = nounOf(textOf(p, nameField), among...)
	if noun == "" {
		return "", among[0]
	}
	return noun, kind
}
