package deepplanning

import (
	"context"
	"path/filepath"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/shop"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// Solution is a case's result, in the benchmark's layout.
type Solution struct {
	Task   string       `json:"task"`
	Status model.Status `json:"status"`
	// Why says what keeps a trip from being written, or from passing the official rules.
	Why string `json:"why,omitzero"`
	// Least is the cost of a cheaper trip than the written one, which only the official rules fail.
	Least *model.Money `json:"least,omitempty"`
	// The rest is set if there is a plan.
	Total    *model.Money `json:"total,omitempty"`
	Official *Official    `json:"official,omitempty"`
	Files    []File       `json:"files"`
}

// File is one of a run.
type File struct {
	// Path is from the run's folder.
	Path string `json:"path"`
	Text []byte `json:"-"`
}

// Solve finds a cheapest cart, the stored one if it is such, or the cheapest trip that the evaluator passes. The limits
// are for each search.
func (c *Case) Solve(ctx context.Context, options oracle.Options) (*Solution, error) {
	options.NoExplain = true
	if c.trip != nil {
		return c.solveTrip(ctx, options)
	}
	result, err := oracle.Solve(ctx, c.Task, options)
	if err != nil {
		return nil, err
	}
	s := &Solution{Task: c.ID, Status: result.Status}
	if result.Plan == nil {
		return s, nil
	}
	s.Total = result.Plan.Total
	return s, c.writeCart(ctx, s, result.Plan, options)
}

func (c *Case) writeCart(ctx context.Context, s *Solution, plan *model.Plan, options oracle.Options) error {
	reference := *c.order.Reference
	reference.Total = plan.Total
	grade, err := oracle.Grade(ctx, c.Task, &model.Answer{Plan: &reference}, options)
	if err != nil {
		return err
	}
	if grade.Feasible {
		plan = &reference
	}
	cart := c.order.CartOf(plan)
	folder := filepath.Join("database_level"+c.group, "case_"+c.name)
	s.Official = new(c.scoreCart(cart))
	s.Files = []File{{filepath.Join(folder, "cart.json"), files.JSON(cart)}}
	// The evaluator reads the answer key from the run's own folder.
	key, err := files.Text(filepath.Join(c.folder, shop.KeyFile))
	s.Files = append(s.Files, File{filepath.Join(folder, shop.KeyFile), key})
	return err
}
