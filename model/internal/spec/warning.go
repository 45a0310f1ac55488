package spec

// Warning is a likely slip in a valid task. The task is still solved as it is written.
type Warning struct {
	// Place leads to the value, such as activities[2].finish_by.
	Place string `json:"place"`
	Cause string `json:"cause"`
	// Fix is what was probably meant.
	Fix string `json:"fix"`

	// path is Place in steps, since a name may hold a dot.
	path Path
}

// Err is the warning as an *Error, which [Record.Locate] can give a file, a line and a column.
func (w Warning) Err() error {
	path := w.path
	if path == nil { // it was read from JSON
		path = Path{w.Place}
	}
	return &Error{Path: path, Cause: w.Cause + "; " + w.Fix}
}

// NewWarning is a warning about the value that a path leads to.
func NewWarning(path Path, cause, fix string) Warning {
	return Warning{Place: path.String(), Cause: cause, Fix: fix, path: path}
}
