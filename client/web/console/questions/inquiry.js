import { ask, hasCode } from "../gateway.js";
import { chooseAgents, commonFields, endsOf } from "./requests.js";

// When the request changes, a call younger than this is left to finish, so that answers keep coming
// during a drag.
const PATIENCE_MS = 300;

/** The question on show, and its latest answer. Fires "request" and "answer" as they change. */
export class Inquiry extends EventTarget {
  method = "FindPath";
  /** @type {Question} */
  request = {};
  /** @type {Answer | undefined} */
  answer;
  /** @type {unknown} */
  error;
  /** From sending the request to having its answer. */
  millis = 0;
  /** Kept for the questions that have no use for them. @type {{start: Place, goal: Place}} */
  ends = { start: {}, goal: {} };
  /** @type {AbortController | undefined} */
  #call;
  #sentAt = 0;
  #waiting = false;
  #timer = 0;

  get busy() {
    return this.#call !== undefined;
  }

  /**
   * Starts afresh, with no answer on show.
   * @param {string} method
   * @param {Question} request With no `mapId`, nothing is asked.
   */
  pose(method, request) {
    this.#call?.abort();
    this.method = method;
    this.request = {};
    this.answer = this.error = undefined;
    this.dispatchEvent(new Event("answer"));
    this.change(request);
  }

  /** @param {Question} request */
  change(request) {
    if (JSON.stringify(request) === JSON.stringify(this.request) && request.mapId) return;
    this.request = request;
    const ends = endsOf(request);
    this.ends.start = ends.find((end) => end.letter === "S")?.place ?? this.ends.start;
    this.ends.goal = ends.find((end) => end.letter === "G")?.place ?? this.ends.goal;
    this.dispatchEvent(new Event("request"));
    clearTimeout(this.#timer);
    const call = this.#call;
    const patience = this.#sentAt + PATIENCE_MS - performance.now();
    if (call) this.#timer = setTimeout(() => call.abort(), patience);
    this.repeat();
  }

  /**
   * Puts another question about the same places.
   * @param {string} method
   * @param {World} world
   * @param {{agents: number, seed: number}} [fleet]
   */
  async turnTo(method, world, fleet = { agents: 1, seed: 0 }) {
    const { start, goal } = this.ends;
    const common = commonFields(this.request);
    if (method === "FindPath") {
      const snapping = world.snapsToEdges && { snapToEdges: true };
      this.pose(method, { ...common, start, goal, ...snapping, explain: true });
    } else if (method === "GetReachable") {
      const maxCost = Number(((this.answer?.path?.cost ?? 0) / 2).toPrecision(2)) || 30;
      this.pose(method, { ...common, start, maxCost });
    } else if (method === "GetFlowField") {
      this.pose(method, { ...common, goals: [goal] });
    } else {
      const before = this.request;
      const ground = { ...common, penalties: undefined };
      // If none can be drawn, the plan of a lone agent says why.
      const agents = await chooseAgents(ground, start, fleet.agents, fleet.seed).catch(() => [
        this.ends,
      ]);
      if (this.request === before) this.pose(method, { ...ground, agents });
    }
  }

  /** Asks again, once the call in progress has ended. */
  repeat() {
    this.#waiting = Boolean(this.request.mapId);
    if (!this.#call) this.#send();
  }

  async #send() {
    while (this.#waiting) {
      this.#waiting = false;
      const call = new AbortController();
      this.#call = call;
      this.#sentAt = performance.now();
      try {
        const answer = await ask(this.method, this.request, call.signal);
        if (call.signal.aborted) continue;
        [this.answer, this.error] = [answer, undefined];
      } catch (error) {
        if (call.signal.aborted && hasCode(error, "canceled")) continue;
        [this.answer, this.error] = [undefined, error];
      }
      this.millis = performance.now() - this.#sentAt;
      this.dispatchEvent(new Event("answer"));
    }
    this.#call = undefined;
  }
}
