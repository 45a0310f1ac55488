// Package deepplanning turns the folders of the DeepPlanning benchmark (arXiv:2601.18137) into native tasks, scores a
// run both as its evaluator does and against the true optimum, writes solutions in its layouts, and audits its stored
// answers. docs/deepplanning.md gives the rules.
package deepplanning

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/shop"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/tour"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// Entry is a case that has been found, and not yet read.
type Entry struct {
	// ID is shopping-LEVEL-CASE or travel-LANG-ID.
	ID   string
	Kind model.Kind
	// group is the level or the language, and name the case's number in it.
	group, name string
	folder      string
	query       *tour.Query
	fault       error
}

var (
	levelName  = regexp.MustCompile(`(?i)level[_ -]?([123])(?:\D|$)`)
	caseName   = regexp.MustCompile(`^case_(\w+)$`)
	queryFile  = regexp.MustCompile(`^travelplanning_query_(\w+)\.json$`)
	tableName  = regexp.MustCompile(`^id_\w+$`)
	runFolders = []string{"converted_plans", "reports", "trajectories"}
)

// walk visits a folder and those under it, until visit says that one is a leaf. It follows links, to some depth.
func walk(folder string, depth int, visit func(folder string, entries []fs.DirEntry) (leaf bool)) error {
	entries, err := os.ReadDir(folder)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", folder, failed.Err)
	}
	if visit(folder, entries) || depth == 0 {
		return nil
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(path); err == nil && info.IsDir() && entry.Name()[0] != '.' && !tableName.MatchString(entry.Name()) {
			if err := walk(path, depth-1, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

const deepest = 5

func holds(entries []fs.DirEntry, name string) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
}

// shoppingCase reads a folder's case from its name, and its level from the nearest folder above that has one. Each may be empty.
func shoppingCase(folder string) (level, name string) {
	path, _ := filepath.Abs(folder)
	if parts := caseName.FindStringSubmatch(filepath.Base(path)); parts != nil {
		name = parts[1]
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if parts := levelName.FindStringSubmatch(filepath.Base(path)); parts != nil {
			return parts[1], name
		}
	}
	return "", name
}

// Find lists the cases in a folder: one shopping case, a level, or a root with data/ and the databases. The remarks tell
// of what it has passed over.
func Find(folder string) (found []*Entry, remarks []string, err error) {
	var queryFiles []string
	err = walk(folder, deepest, func(folder string, entries []fs.DirEntry) bool {
		for _, entry := range entries {
			if queryFile.MatchString(entry.Name()) {
				queryFiles = append(queryFiles, filepath.Join(folder, entry.Name()))
			}
		}
		level, name := shoppingCase(folder)
		if !holds(entries, shop.KeyFile) && (name == "" || !holds(entries, "products.jsonl")) {
			return false
		}
		e := &Entry{ID: "shopping-" + level + "-" + name, Kind: model.Shopping, group: level, name: name, folder: folder}
		if level == "" || name == "" {
			e.ID = folder
			e.fault = fmt.Errorf("%s: the level and the case are read from the path, which should end like database_level2/case_30", folder)
		}
		found = append(found, e)
		return true
	})
	for _, file := range queryFiles {
		if err != nil {
			break
		}
		var trips []*Entry
		var without int
		trips, without, err = findTrips(file)
		if without > 0 {
			remarks = append(remarks, fmt.Sprintf("%s: %d queries are passed over, as there is no database for them", file, without))
		}
		found = append(found, trips...)
	}
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%s: there is no DeepPlanning case in it: no case_N/%s, and no data/travelplanning_query_LANG.json beside database/database_LANG/id_N", folder, shop.KeyFile)
	}
	// A run leaves copies of the cases, in folders whose names are longer than the originals'.
	number := func(e *Entry) int {
		n, _ := strconv.Atoi(e.name)
		return n
	}
	slices.SortStableFunc(found, func(a, b *Entry) int {
		return cmp.Or(
			cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.group, b.group),
			cmp.Compare(number(a), number(b)),
			cmp.Compare(a.ID, b.ID),
			cmp.Compare(len(a.folder), len(b.folder)),
		)
	})
	count := len(found)
	found = slices.CompactFunc(found, func(a, b *Entry) bool { return a.ID == b.ID })
	if len(found) < count {
		remarks = append(remarks, fmt.Sprintf("%s: %d cases are passed over, as they repeat others whose paths are shorter", folder, count-len(found)))
	}
	return found, remarks, err
}

func findTrips(path string) (found []*Entry, without int, err error) {
	language := queryFile.FindStringSubmatch(filepath.Base(path))[1]
	root := filepath.Dir(filepath.Dir(path))
	err = files.Each(path, func(q *tour.Query, record model.Record) error {
		folder := filepath.Join(root, "database", "database_"+language, "id_"+q.ID)
		if _, err := os.Stat(folder); err != nil || !tableName.MatchString("id_"+q.ID) {
			without++
			return nil //nolint:nilerr // it is counted
		}
		found = append(found, &Entry{"travel-" + language + "-" + q.ID, model.Travel, language, q.ID, folder, q, record.Locate(q.Check())})
		return nil
	})
	return found, without, err
}
