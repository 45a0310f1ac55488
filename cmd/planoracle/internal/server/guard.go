package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// admit refuses a request without the token and, on loopback, one that a web page may have sent: a page names its
// Origin, or has its own name in Host after pointing that at this machine.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) error {
	host := hostOf(r.Host)
	allowed := slices.Contains(s.config.AllowedHosts, host)
	if s.loopback && !allowed && !isLoopback(host) {
		return refuse(http.StatusForbidden, "Host: %.100q is not localhost or a loopback address; behind a proxy, name it with --allow-host", r.Host)
	}
	origin := r.Header.Get("Origin")
	ownOrigin := origin == "http://"+r.Host || allowed && origin == "https://"+r.Host // a proxy may add TLS
	if s.loopback && origin != "" && !ownOrigin {
		return refuse(http.StatusForbidden, "Origin: pages of %.100q may not call this server", origin)
	}
	if s.config.Token != "" && !bears(r, s.config.Token) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return refuse(http.StatusUnauthorized, `Authorization: send "Bearer" and the server's token`)
	}
	return nil
}

var hostPattern = regexp.MustCompile(`^([\w.-]+|\[[[:xdigit:]:.]+\])(:\d+)?$`)

// HostName checks a name or an address that a user wrote, and gives the form in which hosts are compared.
func HostName(written string) (string, error) {
	if net.ParseIP(written) != nil {
		return strings.ToLower(written), nil
	}
	host := hostOf(written)
	if host == "" || !hostPattern.MatchString(written) {
		return "", fmt.Errorf("%q is not a host such as oracle.example.com; give one name, with no scheme, path or wildcard", written)
	}
	return host, nil
}

// hostOf leaves out the port, which proxies differ in passing on, and the dot that may end a full name.
func hostOf(hostAndPort string) string {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	return strings.ToLower(strings.TrimSuffix(host, "."))
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// bears compares digests, so that the time taken tells nothing of the token, not even its length.
func bears(r *http.Request, token string) bool {
	scheme, sent, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	got := sha256.Sum256([]byte(sent))
	want := sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1 && strings.EqualFold(scheme, "Bearer")
}
