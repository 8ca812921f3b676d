package store

import (
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
)

// migrations are numbered from 001 without gaps. A released one is never edited.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrate runs the migrations that user_version has not counted, each whole or not at all.
func (s *Store) migrate(files fs.FS) error {
	names, err := fs.Glob(files, "migrations/*.sql")
	if err != nil {
		return err
	}
	var version int
	if err := s.db.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version < 0 || version > len(names) {
		return fmt.Errorf("a newer koi wrote it (format %d; this one reads up to %d): upgrade koi", version, len(names))
	}
	for i, name := range names[version:] {
		script, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if err := s.transact(func(tx *sql.Tx) error {
			_, err := tx.Exec(fmt.Sprintf("%s;\nPRAGMA user_version = %d", script, version+i+1))
			return err
		}); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
