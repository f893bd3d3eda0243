#include "client/formats/roads/osm/restrictions.h"

#include <algorithm>

namespace pathfinder::roads {

TurnForbidder::TurnForbidder(Network& network, const std::vector<int64_t>& edge_ways)
    : network_(network),
      edge_ways_(edge_ways),
      in_(network.node_count, network.heads),
      out_(network.node_count, network.tails) {}

bool TurnForbidder::Apply(const Restriction& restriction, uint32_t via) {
  bool applied = false;
  for (const uint32_t from : in_.At(via)) {
    if (std::ranges::count(restriction.from_ways, edge_ways_[from]) == 0) continue;
    const auto is_named = [&](uint32_t to) {
      if (std::ranges::count(restriction.to_ways, edge_ways_[to]) == 0) return false;
      // Where one way runs on through the node, naming it twice tells a U-turn from going on.
      const bool turns_back = network_.heads[to] == network_.tails[from];
      return edge_ways_[to] != edge_ways_[from] || turns_back == restriction.u_turn;
    };
    if (std::ranges::none_of(out_.At(via), is_named)) continue;
    applied = true;
    for (const uint32_t to : out_.At(via)) {
      if (is_named(to) != restriction.only) {
        Forbid(from, to);
      } else {
        ForbidTurningBack(to);
      }
    }
  }
  return applied;
}

void TurnForbidder::Forbid(uint32_t from, uint32_t to) {
  if (forbidden_.emplace(from, to).second) network_.ForbidTurn(from, to);
}

// A route would dodge a restriction by turning round at the first bend after it. This forbids
// that as far as the next junction or dead end.
void TurnForbidder::ForbidTurningBack(uint32_t edge) {
  for (;;) {
    const auto exits = out_.At(network_.heads[edge]);
    if (exits.size() != 2 || in_.At(network_.heads[edge]).size() != 2) return;
    const bool first_turns_back = network_.heads[exits[0]] == network_.tails[edge];
    const bool second_turns_back = network_.heads[exits[1]] == network_.tails[edge];
    if (first_turns_back == second_turns_back) return;
    const uint32_t back = exits[first_turns_back ? 0 : 1];
    if (forbidden_.contains({edge, back})) return;
    Forbid(edge, back);
    edge = exits[first_turns_back ? 1 : 0];
  }
}

}  // namespace pathfinder::roads
