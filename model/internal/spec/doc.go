// Package spec holds the types of the format that users write (tasks, plans, answers and traces), and what they mean.
// Two tables define its rules: the kinds of condition in kinds.go, and the terms of an objective in terms.go.
//
// Package model gives these types their public names, by aliases. So every exported method or field here is public
// and promised, but for the methods of Task, which model wraps one by one. What only the packages beside this one
// need is therefore a function.
package spec

// Version is the version of the format.
const Version = 1
