package model

import (
	"context"
	"errors"
	"strings"

	"cellroom/engine/sheet"
)

// Reach checks that the server answers and takes the key, by asking for its list of models. It sends no data.
func Reach(ctx context.Context, c Config) error {
	if err := c.Check(); err != nil {
		return err
	}
	c.BaseURL = strings.TrimRight(c.BaseURL, "/")
	_, err := onlyModel(ctx, newClient(c))
	if refusal, ok := errors.AsType[*sheet.Refusal](err); ok && refusal.Code == "no_model" && c.Model != "" {
		return nil // it has several, and one is named
	}
	return err
}
