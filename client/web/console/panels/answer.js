// The card that sums an answer up.

import { element, setText, showFacts } from "../dom.js";
import { duration, messageOf, number } from "../format.js";

/** @type {Record<string, string | undefined>} */
const FAILURES = {
  OUTCOME_NO_PATH: "No path",
  OUTCOME_START_BLOCKED: "The start is blocked",
  OUTCOME_GOAL_BLOCKED: "The goal is blocked",
  OUTCOME_LIMIT_REACHED: "Stopped at a limit",
};

/**
 * @param {string} method
 * @param {Answer} answer
 * @returns {[string, string[][]]} A heading, and facts.
 */
function summarize(method, answer) {
  const { path, stats, paths, costs = [], region } = answer;
  switch (method) {
    case "FindPath":
      return [
        "Path found",
        [
          [FAILURES[answer.outcome ?? ""] ? "Partial cost" : "Cost", path ? number(path.cost) : ""],
          ["Length", path?.length ? number(path.length) : ""],
          ["Method", stats?.method ?? ""],
          ["Expanded", number(stats?.expanded)],
          ["Search", duration(stats?.searchMicros ?? 0)],
        ],
      ];
    case "GetReachable":
      return [
        "Reachable",
        [
          ["Places", number(costs.length)],
          ["Farthest", number(costs.at(-1))],
        ],
      ];
    case "GetFlowField":
      return ["Flow field", [["Cells", number((region?.width ?? 0) * (region?.height ?? 0))]]];
    case "PlanFleet":
      return [
        "Fleet planned",
        paths
          ? [
              ["Agents", number(paths.length)],
              ["Ticks", number(answer.makespan)],
              ["Sum of costs", number(answer.sumOfCosts)],
              ["Lower bound", number(answer.lowerBound)],
            ]
          : [],
      ];
    default:
      return [method, [["Answer", "see Response"]]];
  }
}

/** @param {import("../questions/inquiry.js").Inquiry} inquiry */
export function addAnswerCard(inquiry) {
  inquiry.addEventListener("answer", () => {
    const { answer, error } = inquiry;
    element("answer").hidden = !answer && !error;
    const [heading, facts] = answer ? summarize(inquiry.method, answer) : ["No answer", []];
    const failure = FAILURES[answer?.outcome ?? ""];
    setText(element("verdict"), failure ?? heading);
    element("verdict").classList.toggle("found", Boolean(answer) && !failure);
    const time = ["Round trip", answer && !answer.stats ? duration(inquiry.millis * 1000) : ""];
    showFacts(element("answer-facts"), [...facts, time]);
    setText(element("explanation"), error ? messageOf(error) : (answer?.explanation ?? ""));
  });
}
