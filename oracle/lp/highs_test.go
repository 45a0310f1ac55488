package lp_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

// commonOptions ask for a proved optimum. By default, HiGHS stops within a small gap.
const commonOptions = "mip_rel_gap = 0\nmip_abs_gap = 0\nthreads = 1\n"

// noHeuristics turns off primal heuristics, which take much of the time for a tiny program and prove nothing. One
// program in so many keeps them, as a user of the defaults does.
const (
	noHeuristics = "mip_heuristic_run_feasibility_jump = false\nmip_heuristic_run_rins = false\n" +
		"mip_heuristic_run_rens = false\nmip_heuristic_run_root_reduced_cost = false\n"
	heuristicsEvery = 10
)

// highsSettings are tried in turn, since no one of them makes HiGHS 1.15 right on every program. A fault of ours
// shows under all.
var highsSettings = []string{
	"",
	// By default 0.999999 is whole, and that is worth a cent in a big-M row of 10,000.00.
	"mip_feasibility_tolerance = 1e-9",
	// Presolve calls some feasible programs infeasible.
	"presolve = off",
	"presolve = off\nmip_feasibility_tolerance = 1e-9",
}

var (
	statusLine    = regexp.MustCompile(`Model status\s+(\w.*\w)`)
	objectiveLine = regexp.MustCompile(`(?m)^Objective (\S+)`)
)

// highs runs the program of the HiGHS solver in a folder of its own.
type highs struct{ program, folder string }

// newHiGHS skips the test where the solver is not installed.
func newHiGHS(t *testing.T) highs {
	t.Helper()
	program, err := exec.LookPath("highs")
	if err != nil {
		t.Skip("there is no solver to compare with: put the program highs on the PATH, as .ci/run does")
	}
	return highs{program, t.TempDir()}
}

// solve gives the outcome of an LP file.
func (h highs) solve(t *testing.T, file []byte, setting string) outcome {
	t.Helper()
	solutionPath := filepath.Join(h.folder, "solution.txt")
	require.NoError(t, os.RemoveAll(solutionPath))
	require.NoError(t, os.WriteFile(filepath.Join(h.folder, "task.lp"), file, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(h.folder, "options.txt"), []byte(commonOptions+setting+"\n"), 0o600))
	command := exec.CommandContext(t.Context(), h.program, "--options_file", "options.txt", "--solution_file", solutionPath, "task.lp")
	command.Dir = h.folder
	log, err := command.CombinedOutput()
	require.NoError(t, err, "%s\n%s", log, file)

	solution, err := os.ReadFile(solutionPath)
	require.NoError(t, err, "%s", log)
	status := statusLine.FindSubmatch(solution)
	require.NotNil(t, status, "%s", solution)
	if string(status[1]) == "Infeasible" {
		return outcome{}
	}
	require.Equal(t, "Optimal", string(status[1]), "%s\n%s", log, file)
	objective := objectiveLine.FindSubmatch(solution)
	require.NotNil(t, objective, "%s", solution)
	optimum, err := strconv.ParseFloat(string(objective[1]), 64)
	require.NoError(t, err)
	return outcome{feasible: true, optimum: optimum}
}
