// Package workers runs Hansard's background work, handed out by NATS
// JetStream. It is not for import by other modules.
//
// A NATS message only says "look at this user". What there is to do, and how
// far each worker has come, is in SQL, so losing NATS delays work and loses
// none: the scheduler announces again whoever is behind.
package workers
