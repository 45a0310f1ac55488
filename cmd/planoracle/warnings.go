package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/model"
)

// warningList has a task's warnings, each with its file, line and column. Under --strict they are the task's error.
type warningList []error

func (s warningList) Error() string {
	lines := make([]string, len(s))
	for i, slip := range s {
		lines[i] = slip.Error()
	}
	return strings.Join(lines, "\n")
}

// locate finds warnings in the entry's file.
func (e entry) locate(warnings []model.Warning) (located warningList) {
	for _, warning := range warnings {
		located = append(located, e.record.Locate(warning.Err()))
	}
	return located
}

func (s *settings) registerStrict(command *cobra.Command) {
	command.Flags().BoolVar(&s.strict, "strict", false, "take a task with a warning for bad input")
}

// findWarnings gives a valid task's warnings or, under --strict, refuses the task for them.
func (s *settings) findWarnings(e entry, task *model.Task) (warningList, error) {
	found := e.locate(task.Warnings())
	if s.strict && found != nil {
		return nil, found
	}
	return found, nil
}

// warn writes to standard error, for the commands whose output has no place for warnings.
func (a *app) warn(warnings warningList) {
	for _, warning := range warnings {
		a.remark("warning: " + warning.Error())
	}
}
