// Package model says what a task, a plan, a result, an answer and a grade are, and reads them.
//
// Money and time are exact fixed-point integers. [Records] splits a JSON, JSON Lines or YAML file, and
// [ParseTask] and [ParseAnswer] read one value. Every type writes itself with encoding/json.
// docs/format.md gives the meaning of each field.
package model

// Version is the version of the format that this package reads and writes.
const Version = 1
