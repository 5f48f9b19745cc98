package api

import (
	"crypto/subtle"
	"net"
	"net/http"
	"strings"

	"cellroom/engine/sheet"
)

// Guard lets only the page that was given the token use a handler on a loopback port.
// The Host check stops a site that points its own name at this machine; the Origin check, one that calls across.
func Guard(next http.Handler, token string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		authorized := subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+token)) == 1
		switch {
		case !IsLoopback(r.Host) || (origin != "" && origin != "http://"+r.Host):
			refuse(w, http.StatusForbidden, sheet.Refuse("forbidden", "Cellroom answers only its own page, on this machine."))
		case strings.HasPrefix(r.URL.Path, apiPrefix) && !authorized:
			refuse(w, http.StatusUnauthorized, sheet.Refuse("bad_token", "Open the whole address that Cellroom printed when it started. It changes each time."))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// IsLoopback reports whether a host, with or without a port, is this machine's own.
func IsLoopback(address string) bool {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
	}
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}
