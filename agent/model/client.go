package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	attempts    = 4
	firstWait   = 500 * time.Millisecond
	longestWait = time.Minute
	maxReply    = 64 << 20
)

// client does langchaingo's requests. It is here, and not in a RoundTripper, that errors keep their words.
type client struct {
	config Config
	http   *http.Client
}

func newClient(c Config) *client {
	// No time limit: a local model may take minutes over its first token, and the run has a budget of its own.
	// No redirects: the workbook goes to the address that the user chose and nowhere else.
	return &client{c, &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
}

// Do sends a chat request, and returns a reply that langchaingo can decode.
func (c *client) Do(request *http.Request) (*http.Response, error) {
	body, err := c.exchange(request)
	if err != nil {
		return nil, err
	}
	body, ok := mend(body)
	if !ok {
		return nil, c.notCompatible()
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

// exchange returns the body of a successful reply. It tries a busy or failing server a few times.
func (c *client) exchange(request *http.Request) ([]byte, error) {
	request.Header.Del("Authorization")
	if c.config.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.config.Key)
	}
	for attempt := 1; ; attempt++ {
		status, header, body, err := c.send(request)
		switch {
		case request.Context().Err() != nil:
			return nil, request.Context().Err()
		case err != nil:
			return nil, c.unreachable(err)
		case status == http.StatusOK:
			return body, nil
		case attempt == attempts || !worthRetrying(status, body):
			return nil, c.refused(status, body)
		}
		if err := sleep(request.Context(), retryAfter(header, firstWait<<(attempt-1))); err != nil {
			return nil, err
		}
	}
}

func (c *client) send(request *http.Request) (status int, header http.Header, body []byte, err error) {
	if request.GetBody != nil {
		if request.Body, err = request.GetBody(); err != nil {
			return 0, nil, nil, err
		}
	}
	response, err := c.http.Do(request)
	if err != nil {
		return 0, nil, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, maxReply))
	return response.StatusCode, response.Header, body, err
}

func worthRetrying(status int, body []byte) bool {
	return (status == http.StatusTooManyRequests || status >= http.StatusInternalServerError) && !bytes.Contains(body, []byte("--jinja"))
}

func retryAfter(header http.Header, usual time.Duration) time.Duration {
	if seconds, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil {
		return time.Duration(min(seconds, longestWait.Seconds()) * float64(time.Second))
	}
	if when, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return min(time.Until(when), longestWait)
	}
	return usual
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

func (c *client) unreachable(err error) error {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		err = op.Err
	}
	return fail("The model server at %s did not answer (%v). Start it, or choose another address.", c.config.BaseURL, err)
}

func (c *client) notCompatible() error {
	return fail("%s did not answer like an OpenAI-compatible server. Check the address, which usually ends in /v1.", c.config.BaseURL)
}

func (c *client) refused(status int, body []byte) error {
	said := errorText(body)
	if c.config.Key != "" {
		said = strings.ReplaceAll(said, c.config.Key, "[key]")
	}
	remedy := "Try again, or choose another model."
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		remedy = "Give its key in the model setting or in CELLROOM_API_KEY."
	case status == http.StatusNotFound || status < http.StatusBadRequest:
		remedy = "Check the model's name and the address, which usually ends in /v1."
	case strings.Contains(said, "--jinja"):
		remedy = "Start llama-server with --jinja."
	case strings.Contains(strings.ToLower(said), "context"):
		remedy = "Give the model a larger context (llama-server: -c 16384), or ask for less at a time."
	}
	return fail("The model server at %s answered %d: %s. %s", c.config.BaseURL, status, strings.TrimRight(cmp.Or(said, http.StatusText(status)), "."), remedy)
}

// errorText finds the message in an error's body, in either of the shapes that servers use.
func errorText(body []byte) string {
	var (
		nested struct{ Error struct{ Message string } }
		flat   struct{ Error string }
	)
	_, _ = json.Unmarshal(body, &nested), json.Unmarshal(body, &flat) // at most one fits
	said := []rune(cmp.Or(nested.Error.Message, flat.Error))
	return string(said[:min(len(said), 300)])
}
