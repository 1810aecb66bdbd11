package chat

import (
	"encoding/binary"
	"hash/fnv"
)

// Topic names something whose changes a reader can wait for. It is a hash, the
// same in every process; two things that share one only cause a needless read.
type Topic uint64

// UserTopic changes with each of a user's events.
func UserTopic(scope Scope) Topic { return topicOf('u', int64(scope.Tenant), scope.User) }

// TenantTopic changes when one of a tenant's consumers may have something new.
func TenantTopic(tenant TenantID) Topic { return topicOf('t', int64(tenant), "") }

// StreamTopic changes with each of a message's chunks.
func StreamTopic(message Ref) Topic { return topicOf('s', int64(message), "") }

func topicOf(kind byte, number int64, name string) Topic {
	hash := fnv.New64a()
	_, _ = hash.Write(append(binary.BigEndian.AppendUint64([]byte{kind}, uint64(number)), name...))
	return Topic(hash.Sum64())
}
