package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

// redisStore has a list for each conversation. An item is "time role content", which
// costs next to nothing to decode, and its place in the list is its seq and its id.
type redisStore struct{ client *redis.Client }

func openRedis(address string) (thinStore, error) {
	client := redis.NewClient(&redis.Options{Addr: address, PoolSize: manyClients, MaxRetries: -1})
	return redisStore{client}, client.Ping(context.Background()).Err()
}

func (s redisStore) add(owner, conversation string, messages []thinMessage) error {
	items := make([]any, len(messages))
	for i, m := range messages {
		items[i] = strconv.FormatInt(m.CreatedAt, 10) + " " + m.Role + " " + m.Content
	}
	length, err := s.client.RPush(context.Background(), owner+"/"+conversation, items...).Result()
	for i := range messages {
		seq := length - int64(len(messages)-1-i)
		messages[i].ID, messages[i].Seq = seq, seq
	}
	return err
}

func (s redisStore) latest(owner, conversation string) ([]thinMessage, error) {
	ctx, key, together := context.Background(), owner+"/"+conversation, s.client.TxPipeline()
	length, items := together.LLen(ctx, key), together.LRange(ctx, key, -pageSize, -1)
	if _, err := together.Exec(ctx); err != nil {
		return nil, err
	}
	page := make([]thinMessage, len(items.Val()))
	for i, item := range items.Val() {
		stamp, rest, _ := strings.Cut(item, " ")
		role, content, _ := strings.Cut(rest, " ")
		created, err := strconv.ParseInt(stamp, 10, 64)
		if err != nil {
			return nil, fmt.Errorf("an item of %s: %w", key, err)
		}
		seq := length.Val() - int64(len(page)-1-i)
		page[i] = thinMessage{ID: seq, Seq: seq, Role: role, Content: content, CreatedAt: created}
	}
	return page, nil
}

func (redisStore) tidy() error { return nil }
