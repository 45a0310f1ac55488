// Package model says what a task, a plan, a result, an answer and a grade are, and reads them.
//
// Money and time are exact fixed-point integers. [Records] splits a JSON, JSON Lines or YAML file, and
// [ParseTask] and [ParseAnswer] read one value. Every type writes itself with encoding/json.
//
// The types that users write are aliases. Their fields and methods are documented in
// [github.com/planoracle/planoracle/model/internal/spec], and docs/format.md gives the meaning of each field.
package model

import "github.com/planoracle/planoracle/model/internal/spec"

// Version is the version of the format that this package reads and writes.
const Version = spec.Version
