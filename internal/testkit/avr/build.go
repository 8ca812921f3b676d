package avr

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
)

// ErrTools means that a compiler or libsimavr is not installed.
var ErrTools = errors.New("the Debian packages gcc, gcc-avr, avr-libc and libsimavr-dev")

const simavrHeaders = "/usr/include/simavr"

// Compile builds the firmware, unless it has been built from the same sources before, and returns its ELF file.
func Compile(build Build) (string, error) {
	script := source("..", "..", "..", "firmware", "build")
	sketch, _ := filepath.Glob(filepath.Join(filepath.Dir(script), "koi", "*"))
	dir, err := cached("firmware-"+string(build), append(sketch, script), func(dir string) *exec.Cmd {
		return exec.Command(script, string(build), dir)
	})
	return filepath.Join(dir, "koi-"+string(build)+".elf"), err
}

func compileSimulator() (string, error) {
	files, _ := filepath.Glob(source("sim", "*.c"))
	dir, err := cached("sim", append(files, source("sim", "sim.h"), source("build.go")), func(dir string) *exec.Cmd {
		flags := []string{"-O2", "-Wall", "-Wextra", "-isystem", simavrHeaders, "-o", filepath.Join(dir, "sim")}
		return exec.Command("gcc", append(append(flags, files...), "-lsimavr")...)
	})
	return filepath.Join(dir, "sim"), err
}

func source(elem ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file)}, elem...)...)
}

func checkTools() error {
	for _, tool := range []string{"gcc", "avr-g++"} {
		if _, err := exec.LookPath(tool); err != nil {
			return ErrTools
		}
	}
	if _, err := os.Stat(simavrHeaders); err != nil {
		return ErrTools
	}
	return nil
}

// cached returns the folder that a compiler makes from some sources. Processes take turns,
// and the folder appears only when it is complete.
func cached(name string, sources []string, compiler func(dir string) *exec.Cmd) (string, error) {
	if err := checkTools(); err != nil {
		return "", err
	}
	sum, err := digest(sources)
	if err != nil {
		return "", err
	}
	cache := source("..", "..", "..", ".tools", "avr")
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	lock, err := os.Create(filepath.Join(cache, name+".lock"))
	if err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", err
	}

	dir := filepath.Join(cache, name+"-"+sum)
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	part := dir + ".part"
	if err := os.MkdirAll(part, 0o755); err != nil {
		return "", err
	}
	if output, err := compiler(part).CombinedOutput(); err != nil || len(output) > 0 {
		return "", errors.Join(fmt.Errorf("%s does not compile cleanly:\n%s", name, output), err)
	}
	return dir, os.Rename(part, dir)
}

func digest(files []string) (string, error) {
	hash := sha256.New()
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		_, _ = fmt.Fprintf(hash, "%s %d %s", filepath.Base(file), len(text), text)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil)), nil
}
