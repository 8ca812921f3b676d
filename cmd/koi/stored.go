package main

import (
	"errors"
	"fmt"
	"os"

	"koi/internal/access"
	"koi/internal/store"
	"koi/internal/table"
)

// openSetup puts the set-up that the command line asks for in use.
func openSetup(db *store.Store, o serveOptions) (store.Setup, error) {
	setup, err := db.Setup()
	if err == nil && o.setup != "" {
		if setup, err = db.FindSetup(o.setup); errors.Is(err, store.ErrNoSetup) {
			setup, err = store.Setup{Name: o.setup, Stage: store.StageCamera}, nil
		}
	}
	if err != nil {
		return setup, err
	}
	if o.tuned {
		setup.Sensitivity = o.reading.Sensitivity
	}
	if o.unguided {
		setup.Stage = store.StageDone
	}
	return db.UseSetup(setup)
}

// openTable heeds a --fen only when it is new, so that the same command resumes after a crash.
func openTable(db *store.Store, cfg table.Config) (*table.Table, error) {
	before, err := db.StartedWith()
	if err != nil {
		return nil, err
	}
	fen := ""
	if cfg.Start != nil {
		fen = cfg.Start.FEN()
	}
	if fen == before {
		cfg.Start = nil
		return table.New(cfg)
	}
	t, err := table.New(cfg)
	if err != nil {
		return nil, err
	}
	return t, db.SetStartedWith(fen)
}

func openKeys(db *store.Store) (*access.Keys, error) {
	token := os.Getenv("KOI_OWNER_TOKEN")
	for _, c := range token {
		if c <= ' ' || c > '~' {
			return nil, fmt.Errorf("KOI_OWNER_TOKEN has %q in it: use printable ASCII with no spaces", c)
		}
	}
	return access.Open(db, token)
}
