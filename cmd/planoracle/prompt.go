package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/prompt"
)

// promptLine is a task as a model is to read it.
type promptLine struct {
	Task   string `json:"task"`
	Prompt string `json:"prompt"`
}

// The styles of a prompt.
const (
	plainStyle   = "plain"
	naturalStyle = "natural"
)

// prompting is a run of prompt.
type prompting struct {
	settings
	// style is empty for the default, which the language decides.
	style    string
	language prompt.Language
}

func (a *app) promptCommand() *cobra.Command {
	p := prompting{settings: settings{jobs: 1}}
	command := &cobra.Command{
		Use:     "prompt [flags] TASKS",
		Short:   "Write each task as text for a model",
		Long:    "Prompt writes every fact, every condition's id, the rules and the form of an answer. It solves nothing.",
		Example: "  planoracle prompt --json --style natural tasks.jsonl > prompts.jsonl",
		Args:    takes("TASKS"),
		RunE: action(func(ctx context.Context, args []string) error {
			if err := p.chooseStyle(); err != nil {
				return err
			}
			tasks, err := a.open(args[0])
			if err != nil {
				return err
			}
			defer tasks.close()
			_, _, err = emit(ctx, a, &p.settings, tasks.entries("task"), p.prompt)
			return err
		}),
	}
	command.Flags().BoolVar(&p.json, "json", false, `write {"task", "prompt"} on one line for each task`)
	command.Flags().StringVar(&p.style, "style", "", "plain, or natural: as a person would write it (default: plain for en, natural for zh)")
	command.Flags().StringVar((*string)(&p.language), "language", string(prompt.English), "en, or zh for Simplified Chinese")
	p.registerStrict(command)
	return command
}

func (p *prompting) chooseStyle() error {
	isEnglish := p.language == prompt.English
	switch {
	case !isEnglish && p.language != prompt.Chinese:
		return fmt.Errorf("--language is en or zh, not %q", p.language)
	case p.style != "" && p.style != plainStyle && p.style != naturalStyle:
		return fmt.Errorf("--style is plain or natural, not %q", p.style)
	case p.style == plainStyle && !isEnglish:
		return errors.New("the plain style is in English only; use --style natural")
	case !isEnglish:
		p.style = naturalStyle
	}
	return nil
}

func (p *prompting) write(task *model.Task) (string, error) {
	if p.style == naturalStyle {
		return prompt.Natural(task, p.language)
	}
	return prompt.Text(task)
}

func (p *prompting) prompt(_ context.Context, e entry) outcome {
	task, err := e.task()
	if err != nil {
		return p.failure(e, err)
	}
	warnings, err := p.findWarnings(e, task)
	if err != nil {
		return p.failure(e, err)
	}
	words, err := p.write(task)
	if err != nil {
		return p.failure(e, e.record.Locate(err))
	}
	if p.json {
		return outcome{text: jsonLine(promptLine{task.ID, words}), warnings: warnings}
	}
	var safe []byte
	for line := range strings.Lines(words) {
		safe = append(safe, text.Safe(strings.TrimSuffix(line, "\n"))+"\n"...)
	}
	return outcome{text: safe, warnings: warnings}
}
