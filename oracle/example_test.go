package oracle_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// The padded chair is dearer, and reaches the coupon's threshold.
const chairs = `
version: 1
id: chairs
kind: shopping
products:
  - {id: plain, price: 95}
  - {id: padded, price: 104}
needs: [{id: chair}]
coupons: [{id: twenty-off, threshold: 100, amount: 20}]
objective: [{minimize: cost}]
`

func ExampleSolve() {
	task, err := model.ParseTask([]byte(chairs))
	if err != nil {
		log.Fatal(err)
	}
	result, err := oracle.Solve(context.Background(), task, oracle.Options{TimeLimit: 10 * time.Second})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Plan.Items[0].Product, *result.Plan.Total)
	// Output: optimal padded 84.00
}

func ExampleGrader() {
	task, err := model.ParseTask([]byte(chairs))
	if err != nil {
		log.Fatal(err)
	}
	grader, err := oracle.NewGrader(task, oracle.Options{TimeLimit: 10 * time.Second})
	if err != nil {
		log.Fatal(err)
	}
	for _, reply := range []string{
		`{"plan": {"items": [{"product": "padded"}], "coupons": [{"coupon": "twenty-off"}]}}`,
		"The cheaper one:\n```json\n" + `{"plan": {"items": [{"product": "plain"}]}}` + "\n```",
		"I would take the padded one.",
	} {
		grade, err := grader.Grade(context.Background(), model.ParseAnswer([]byte(reply)))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %.2f %s\n", grade.Verdict, *grade.Reward, grade.Optimality.Status)
	}
	// Output:
	// pass 1.00 optimal
	// fail 0.44 suboptimal
	// fail 0.00 not_graded
}
