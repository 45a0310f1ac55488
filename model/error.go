package model

import "github.com/planoracle/planoracle/model/internal/spec"

// Error is a fault in a task or an answer: where it is, and its cause.
type Error = spec.Error

// Path is the fields and list indexes that lead to a value.
type Path = spec.Path

// Warning is a likely slip in a valid task. The task is still solved as it is written.
type Warning = spec.Warning
