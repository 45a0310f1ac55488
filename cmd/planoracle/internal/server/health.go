package server

import "net/http"

type health struct {
	Status        string `json:"status"`
	InFlight      int    `json:"in_flight"`
	Searching     int    `json:"searching"`
	SearchesBegun int64  `json:"searches_begun"`
	CachedTasks   int    `json:"cached_tasks"`
	CacheBytes    int64  `json:"cache_bytes"`
	OpenEpisodes  int    `json:"open_episodes"`
}

var healthSchema = object(map[string]*schema{
	"status":         {Type: "string", Description: `Always "ok".`},
	"in_flight":      {Type: "integer", Description: "Requests at work or waiting."},
	"searching":      {Type: "integer", Description: "Searches that are running."},
	"searches_begun": {Type: "integer", Description: "Requests so far that found no result in the cache."},
	"cached_tasks":   {Type: "integer", Description: "Tasks that are kept, and not in use."},
	"cache_bytes":    {Type: "integer", Description: "Their estimated size."},
	"open_episodes":  {Type: "integer", Description: "Episodes that have neither ended nor expired."},
})

func (s *Server) health() health {
	tasks, bytes := s.cache.size()
	return health{"ok", len(s.inFlight), len(s.searches), s.searchesBegun.Load(), tasks, bytes, s.episodes.count()}
}

func (s *Server) serveHealth(w http.ResponseWriter, _ *http.Request) {
	body, err := marshal(s.health())
	respond(w, body, err)
}
