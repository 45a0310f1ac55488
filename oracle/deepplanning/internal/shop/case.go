// Package shop reads DeepPlanning's shopping cases and carts, and scores a cart as its evaluator does.
package shop

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

// Case is a task, with the benchmark's own answer.
type Case struct {
	// Task is nil if the case could not be translated. Untranslated then says why, and only Match may be called.
	Task         *model.Task
	Untranslated error
	Remarks      []string
	// Reference is the stored cart.
	Reference *model.Plan
	stored    *storedAnswer
	request   *request
	rules     Rules
	buyer     *buyer
	// profile is nil if it is not applied.
	profile *profile
}

// Rules say how a case is read.
type Rules struct {
	Stacking model.Stacking
	// AnyBrand lets a same-brand coupon count the whole cart.
	AnyBrand bool
	// NoProfile leaves the buyer's gender and sizes out of the needs that do not state them.
	NoProfile bool
}

type buyer struct {
	ID      string         `json:"user_id"`
	Name    string         `json:"username"`
	VIP     bool           `json:"is_vip"`
	Coupons map[string]int `json:"coupons"`
	Address struct {
		Province string `json:"province"`
	} `json:"shipping_addresses"`
}

// storedAnswer is the part of the answer key that the evaluator reads.
type storedAnswer struct {
	Products []struct {
		ID string `json:"product_id"`
	} `json:"ground_truth_products"`
	Coupons map[string]int `json:"ground_truth_coupons"`
}

// request is the part of the answer key that says what is wanted.
type request struct {
	Query string `json:"query"`
	Needs []need `json:"meta_info"`
}

type product struct {
	ID       string       `json:"product_id"`
	Price    *model.Money `json:"price"`
	Brand    string       `json:"brand"`
	Stock    *int         `json:"stock_quantity"`
	Shipping struct {
		Origin  string `json:"origin"`
		Carrier string `json:"provider"`
	} `json:"shipping_info"`
	Rest map[string]model.Value `json:",embed"` //nolint:staticcheck // an option of the newer JSON package
}

// KeyFile marks a case's folder.
const KeyFile = "validation_cases.json"

// Read reads the folder of a case. It fails only if not even the stored answer can be read.
func Read(folder, id string, level int, rules Rules) (*Case, error) {
	stored, err := files.One[storedAnswer](filepath.Join(folder, KeyFile))
	if err != nil {
		return nil, err
	}
	c := &Case{Reference: stored.plan(), stored: stored, rules: rules}
	err = c.translate(folder, id, level)
	switch {
	case err == nil:
		return c, nil
	case stored.Products == nil:
		return nil, &model.Error{File: filepath.Join(folder, KeyFile), Cause: `there is no "ground_truth_products" in it`}
	}
	return &Case{Untranslated: err, Reference: c.Reference, stored: stored}, nil
}

func (s *storedAnswer) plan() *model.Plan {
	plan := &model.Plan{}
	for _, p := range s.Products {
		plan.Items = append(plan.Items, model.Item{Product: p.ID, Quantity: 1})
	}
	for _, name := range slices.Sorted(maps.Keys(s.Coupons)) {
		if count := s.Coupons[name]; count > 0 {
			plan.Coupons = append(plan.Coupons, model.CouponUse{Coupon: name, Count: model.Count(count)})
		}
	}
	return plan
}

func (c *Case) translate(folder, id string, level int) (err error) {
	keyPath := filepath.Join(folder, KeyFile)
	buyerPath := filepath.Join(folder, "user_info.json")
	c.Task = &model.Task{Version: model.Version, ID: id, Kind: model.Shopping}
	c.Task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}
	c.Task.Distinct = true
	c.request, err = files.One[request](keyPath)
	if err != nil {
		return err
	}
	c.buyer, err = files.One[buyer](buyerPath)
	if err != nil {
		return err
	}
	if err := c.buyer.addCoupons(c.Task, c.rules); err != nil {
		return &model.Error{File: buyerPath, Path: model.Path{"coupons"}, Cause: err.Error()}
	}
	if err := files.Each(filepath.Join(folder, "products.jsonl"), c.addProduct); err != nil {
		return err
	}
	if level == 2 {
		c.Task.Budget, err = Budget(c.request.Query)
		if err != nil {
			return &model.Error{File: keyPath, Path: model.Path{"query"}, Cause: err.Error()}
		}
	}
	if err := c.addNeeds(keyPath); err != nil {
		return err
	}
	c.checkReference()
	if !c.rules.NoProfile {
		c.profile, err = files.One[profile](buyerPath)
		if err != nil {
			return err
		}
		c.applyProfile()
	}
	if err := c.Task.Validate(); err != nil {
		return &model.Error{File: folder, Cause: "it gives no valid task: " + err.Error()}
	}
	return nil
}

func (c *Case) addNeeds(keyPath string) error {
	if len(c.request.Needs) == 0 {
		return &model.Error{File: keyPath, Path: model.Path{"meta_info"}, Cause: "there is no need in it"}
	}
	for k := range c.request.Needs {
		n := &c.request.Needs[k]
		if p := c.storedFor(k); p != nil {
			n.storedName = textOf(p, nameField)
		}
		where, err := n.where()
		if err != nil {
			return &model.Error{File: keyPath, Path: model.Path{"meta_info", fmt.Sprint(k)}, Cause: err.Error()}
		}
		c.respellName(k, where)
		c.Task.Needs = append(c.Task.Needs, model.Need{ID: fmt.Sprint("need-", k+1), Where: where})
	}
	return nil
}

func (c *Case) remarkf(format string, args ...any) {
	if remark := fmt.Sprintf(format, args...); !slices.Contains(c.Remarks, remark) {
		c.Remarks = append(c.Remarks, remark)
	}
}

func (c *Case) addProduct(p *product, _ model.Record) error {
	if p.ID == "" || p.Price == nil {
		return &model.Error{Cause: `a product needs "product_id" and "price"`}
	}
	native := model.Product{ID: p.ID, Price: p.Price, Brand: p.Brand, Attributes: map[string]model.Value{}}
	maps.Copy(native.Attributes, p.Rest)
	if p.Stock != nil {
		native.Stock = model.Known(*p.Stock)
	}
	for field, text := range map[string]string{"shipping_info.origin": p.Shipping.Origin, "shipping_info.provider": p.Shipping.Carrier} {
		if text != "" {
			native.Attributes[field] = model.Text(text)
		}
	}
	days, known := DeliveryDays(p.Shipping.Origin, p.Shipping.Carrier, c.buyer.Address.Province)
	native.Attributes["delivery_days"] = (model.Number(days) * model.One).Value()
	if !known {
		native.Attributes["delivery_days"] = model.Text("unknown")
		c.remarkf("the delivery days from %q to %q are unknown, as one is no province", p.Shipping.Origin, c.buyer.Address.Province)
	}
	c.Task.Products = append(c.Task.Products, native)
	return nil
}

var couponName = lazy.MustCompile(`(?i)^\s*(cross-store|same-brand|vip)\s*[:：]\s*[¥￥]` + number + ` off every [¥￥]` + number + `\s*$`)

func (b *buyer) addCoupons(task *model.Task, rules Rules) error {
	for _, name := range slices.Sorted(maps.Keys(b.Coupons)) {
		parts := couponName.FindStringSubmatch(name)
		coupon := model.Coupon{ID: name, Amount: new(model.Money), Count: new(b.Coupons[name])}
		if parts == nil || coupon.Amount.UnmarshalJSON([]byte(strings.ReplaceAll(parts[2], ",", ""))) != nil ||
			coupon.Threshold.UnmarshalJSON([]byte(strings.ReplaceAll(parts[3], ",", ""))) != nil {
			return fmt.Errorf("cannot read the coupon %q", name)
		}
		switch kind := model.Fold(parts[1]); {
		case kind == "vip" && !b.VIP:
			coupon.Count = new(0)
		case kind == "same-brand" && !rules.AnyBrand:
			coupon.Scope = model.ScopeBrand
		}
		task.Coupons = append(task.Coupons, coupon)
		task.Stacking = rules.Stacking
	}
	return nil
}

// Under is the task with the coupon rule of other rules. It is nil if that is the same task.
func (c *Case) Under(rules Rules) *model.Task {
	task := *c.Task
	task.Coupons = nil
	_ = c.buyer.addCoupons(&task, rules) // they have been read once
	if reflect.DeepEqual(task.Coupons, c.Task.Coupons) && task.Stacking == c.Task.Stacking {
		return nil
	}
	return &task
}

// checkReference says where the stored cart does not meet a need as it has been read.
func (c *Case) checkReference() {
	needs := c.request.Needs
	for k, stored := range c.stored.Products {
		switch p := c.product(stored.ID); {
		case p == nil:
			c.remarkf("the reference product %s is not in the catalogue", stored.ID)
		case k < len(needs) && !c.Task.Needs[k].Matches(p):
			c.remarkf("the reference product %s does not meet need %d as it has been read: %q", stored.ID, k+1, needs[k].Sentence)
		}
	}
	if len(c.stored.Products) != len(needs) {
		c.remarkf("there are %d reference products for %d needs", len(c.stored.Products), len(needs))
	}
}

// storedFor is the reference product of a need, or nil.
func (c *Case) storedFor(need int) *model.Product {
	if need >= len(c.stored.Products) {
		return nil
	}
	return c.product(c.stored.Products[need].ID)
}

// textOf is a product's value of a field, or "" if it has none.
func textOf(p *model.Product, field string) string {
	switch field {
	case "id":
		return p.ID
	case "brand":
		return p.Brand
	}
	if v := p.Attributes[field]; v != (model.Value{}) {
		return v.String()
	}
	// Measure gives 0 for a field that is missing, so a test tells whether it is there.
	n, _ := p.Measure(field)
	if passes(p, field, model.Test{AnyOf: []model.Value{n.Value()}}) {
		return n.String()
	}
	return ""
}

func passes(p *model.Product, field string, test model.Test) bool {
	need := model.Need{Where: model.Where{field: test}}
	return need.Matches(p)
}

func (c *Case) product(id string) *model.Product {
	if i := slices.IndexFunc(c.Task.Products, func(p model.Product) bool { return p.ID == id }); i >= 0 {
		return &c.Task.Products[i]
	}
	return nil
}
