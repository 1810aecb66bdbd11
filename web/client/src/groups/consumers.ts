import type { Body, Options } from "../http/operation.js";
import { Group } from "../http/transport.js";

/** Durable readers of a whole tenant's events. They take a tenant key. */
export class Consumers extends Group {
  list(options?: Options<"listConsumers">) {
    return this.http.list("listConsumers", [], options);
  }

  get(name: string, options?: Options<"getConsumer">) {
    return this.http.call("getConsumer", [name], options);
  }

  /** Creates it, or replaces its settings. */
  put(name: string, settings: Body<"putConsumer"> = {}, options?: Options<"putConsumer">) {
    return this.http.call("putConsumer", [name], options, settings);
  }

  delete(name: string, options?: Options<"deleteConsumer">) {
    return this.http.call("deleteConsumer", [name], options);
  }

  /** Takes events to work on, waiting up to `wait` for some. */
  pull(name: string, request: Body<"pullEvents"> = {}, options?: Options<"pullEvents">) {
    return this.http.call("pullEvents", [name], options, request);
  }

  /** Says that events are done, or discards dead letters. */
  ack(name: string, deliveryIds: string[], options?: Options<"ackEvents">) {
    return this.http.call("ackEvents", [name], options, { ids: deliveryIds });
  }

  /** Says that events failed, so that they come again. */
  nack(name: string, deliveryIds: string[], options?: Options<"nackEvents">) {
    return this.http.call("nackEvents", [name], options, { ids: deliveryIds });
  }

  /** Has dead letters delivered again: all of them, unless some are named. */
  redrive(name: string, deliveryIds?: string[], options?: Options<"redriveEvents">) {
    return this.http.call("redriveEvents", [name], options, { ids: deliveryIds });
  }

  deadLetters(name: string, options?: Options<"listDeadLetters">) {
    return this.http.list("listDeadLetters", [name], options);
  }
}
