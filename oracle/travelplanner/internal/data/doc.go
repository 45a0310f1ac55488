// Package data reads TravelPlanner's files as they are published: queries, the database and submissions.
package data
