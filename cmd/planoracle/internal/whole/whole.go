// Package whole writes files whole or not at all.
package whole

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// File is a file that is replaced in one step, so that nobody ever sees half of it.
type File struct {
	// name is as the user gave it, and path has its links followed.
	name, path string
}

// Prepare tries what Write will do, and leaves nothing behind, as the process may be killed before that.
func Prepare(name string) (File, error) {
	d := File{name, name}
	if path, err := filepath.EvalSymlinks(name); err == nil {
		d.path = path
	}
	switch info, err := os.Stat(d.path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return d, d.blame(err)
	case !info.Mode().IsRegular():
		return d, d.blame(errors.New("is no plain file"))
	case info.Mode().Perm()&0o222 == 0: // a rename would not ask
		return d, d.blame(fs.ErrPermission)
	}
	file, err := d.draft()
	if err != nil {
		return d, d.blame(err)
	}
	return d, d.blame(cmp.Or(file.Close(), os.Remove(file.Name())))
}

// draft is os.CreateTemp with the permissions of an ordinary file.
func (d File) draft() (*os.File, error) {
	return os.OpenFile(filepath.Join(filepath.Dir(d.path), ".planoracle-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// Write replaces the file by the content, unless anything fails.
func (d File) Write(content func(io.Writer) error) error {
	file, err := d.draft()
	if err != nil {
		return d.blame(err)
	}
	out := bufio.NewWriter(file)
	err = cmp.Or(content(out), out.Flush(), file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(file.Name(), d.path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return d.blame(err)
}

// blame names the user's file, and not the draft.
func (d File) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", d.name, cmp.Or(errors.Unwrap(err), err))
}
