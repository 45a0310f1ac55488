package shop

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/planoracle/planoracle/model"
)

func woman() *profile {
	b := &profile{}
	b.Demographics.Gender = "Female"
	b.Body.Sizes = map[garment]model.Value{tops: model.Text("M"), bottoms: model.Text("36"), shoes: model.Text("40")}
	return b
}

func TestSizesGoByTheKindOfGarment(t *testing.T) {
	for _, c := range []struct {
		name, size string
		want       fit
	}{
		{"Short-Sleeve Tee", "m", plainFit},
		{"Short-Sleeve Tee", "L", misfit},
		{"Quarter-Zip", "M", plainFit},
		{"Jeans Jacket", "M", plainFit},
		{"Boot Cut Jeans", "36", plainFit},
		{"Boot Cut Jeans", "M", doubtful},
		{"Canvas High-Top", "40", plainFit},
		{"Canvas High-Top", "41", misfit},
		{"Skirt-Sneakers", "36", doubtful},
		{"Shirt Dress", "M", doubtful},
		{"Scarf", "One Size", plainFit},
	} {
		p := &model.Product{Attributes: map[string]model.Value{nameField: model.Text(c.name), sizeField: model.Text(c.size)}}
		got, _ := woman().judgeSize(p)
		assert.Equal(t, c.want, got, c)
	}
}

func TestTheProfileFillsOnlyWhatANeedLeavesOpen(t *testing.T) {
	for _, c := range []struct {
		field, value string
		want         []string
	}{
		{"color", "Red", profileFields},
		{sizeField, "XL", []string{profileGender}},
		{genderField, "Women", []string{profileSize}},
		{genderField, "Unisex", []string{profileSize}},
		{genderField, "Men", nil},
		{genderField, "Kids", nil},
		{nameField, "Women's Tee", profileFields},
		{nameField, "Men's Tee", nil},
	} {
		where := model.Where{c.field: {AnyOf: []model.Value{model.Text(c.value)}}}
		assert.Equal(t, c.want, woman().openFields(where), c)
		assert.Empty(t, new(profile).openFields(where))
	}
}
