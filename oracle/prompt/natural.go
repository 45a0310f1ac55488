package prompt

import (
	"fmt"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/prompt/internal/natural"
)

// Language is that of a natural prompt.
type Language string

// The languages. Chinese is written in simplified characters.
const (
	English Language = "en"
	Chinese Language = "zh"
)

var phrasebooks = map[Language]natural.Phrasebook{English: natural.English, Chinese: natural.Chinese}

// Natural writes what Text does as a person would: a request in the first person, and the facts as Markdown tables. The
// wording depends only on the task's pair or, without one, its id. It refuses a bad task with a *model.Error.
func Natural(task *model.Task, language Language) (string, error) {
	book, known := phrasebooks[language]
	if !known {
		return "", fmt.Errorf("there is no language %q; use %s or %s", language, English, Chinese)
	}
	if err := task.Validate(); err != nil {
		return "", err
	}
	return natural.Write(task, book)
}
