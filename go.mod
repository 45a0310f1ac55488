module github.com/planoracle/planoracle

go 1.26.8

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/go-json-experiment/json v1.27.2
	go.yaml.in/yaml/v4 v4.0.0
	golang.org/x/text v0.44.0
	gonum.org/v1/gonum v0.17.0
)
