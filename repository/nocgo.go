//go:build !cgo

package repository

import "github.com/hansard-db/hansard/internal/chat"

const haveCgo = false

func sqliteTrouble(error) chat.Trouble { return "" }

func endsTransaction(error) bool { return false }
