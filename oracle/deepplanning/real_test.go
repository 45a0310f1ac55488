package deepplanning_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/testdata/brute"
)

// unpacked is the real data, which all tests share.
var unpacked struct {
	once   sync.Once
	folder string
	err    error
}

func TestMain(m *testing.M) {
	m.Run()
	if unpacked.folder != "" {
		_ = os.RemoveAll(unpacked.folder) // it is temporary anyway
	}
}

// realData gives a path in the benchmark's real cases and runs. PLANORACLE_DEEPPLANNING may name a copy that is
// unpacked already, with its matrices filled in.
func realData(t *testing.T, path string) string {
	t.Helper()
	if folder := os.Getenv("PLANORACLE_DEEPPLANNING"); folder != "" {
		return filepath.Join(folder, path)
	}
	if !brute.LongRun() {
		t.Skip("the real data takes half a minute to unpack: set PLANORACLE_STRESS=1, or PLANORACLE_DEEPPLANNING")
	}
	archive := public(t, "real.tar.xz")
	filler := public(t, "../../reference/fill_matrices.py")
	for _, tool := range []string{"tar", "xz", "python3"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip("the real data cannot be unpacked:", err)
		}
	}
	unpacked.once.Do(func() { unpacked.err = unpack(archive, filler) })
	require.NoError(t, unpacked.err)
	return filepath.Join(unpacked.folder, "real", path)
}

func unpack(archive, filler string) (err error) {
	unpacked.folder, err = os.MkdirTemp("", "deepplanning")
	if err != nil {
		return err
	}
	if output, err := exec.Command("tar", "-xJf", archive, "-C", unpacked.folder).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	databases, err := filepath.Glob(filepath.Join(unpacked.folder, "real/travelplanning/database/*/id_*"))
	if err != nil {
		return err
	}
	if output, err := exec.Command("python3", append([]string{filler}, databases...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}
