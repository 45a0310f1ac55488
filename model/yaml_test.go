package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
)

func TestYAMLTagsAsLibrariesWriteThem(t *testing.T) {
	read := func(product string) model.Product {
		task, err := model.ParseTask([]byte("version: 1\nid: t\nkind: shopping\nmeta: &base {price: 3.5, stock: 2}\nproducts:\n- " + product))
		require.NoError(t, err, product)
		return task.Products[0]
	}
	plain := read("{id: a, price: 3.5, stock: 2, new: true, size: 9, uses: [ink]}")
	for _, tagged := range []string{
		`{id: a, !!merge <<: *base, new: true, size: 9, uses: [ink]}`,
		`{id: a, !!merge "<<": [*base], new: true, size: 9, uses: [ink]}`,
		`{id: a, !<tag:yaml.org,2002:merge> <<: *base, new: true, size: 9, uses: [ink]}`,
		`!!map {? !!str "id" : !!str "a", <<: *base, new: !!bool "true", size: !!int "9", brand: !!null "", uses: !!seq [!!str "ink"]}`,
		`{id: a, <<: *base, new: true, size: 9, uses: !!set {ink: null}}`,
	} {
		assert.Equal(t, plain, read(tagged), tagged)
	}
	assert.Contains(t, read(`{id: a, price: 1, "<<": *base}`).Attributes, "<<", "in quotes it is a name")
}
