package text

// Warnings writes each on a line of its own, unwrapped, so that an editor can follow its file, line and column.
func Warnings(warnings []error) []byte {
	var p page
	for _, warning := range warnings {
		p.linef("  warning: %v", warning)
	}
	return p.Bytes()
}

// Checked writes what check has found in a valid task.
func Checked(task string, warnings []error) []byte {
	var p page
	switch len(warnings) {
	case 0:
		p.linef("%s: ok", task)
	case 1:
		p.linef("%s: 1 warning", task)
	default:
		p.linef("%s: %d warnings", task, len(warnings))
	}
	return append(p.Bytes(), Warnings(warnings)...)
}
