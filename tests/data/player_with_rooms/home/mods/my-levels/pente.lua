local star_line = require("star_line")

local PAIRS_TO_WIN = 5
local PAIRS_WORTH = { [0] = 0, 60, 140, 260, 500 }
local TAKEN = { { en = "Black's pairs", zh = "黑方吃子" }, { en = "White's pairs", zh = "白方吃子" } }

-- A threat is worth far more to the player who is to move.
local function strength(game, player, is_to_move)
  local other, taken = 3 - player, game.vars.taken[player]
  local lines, captures = game:open_lines(player, 5), game:count_pattern({ player, other, other, 0 })
  local winning_moves = lines[4] + (taken == PAIRS_TO_WIN - 1 and captures or 0)
  local total = lines[1] + 6 * lines[2] + PAIRS_WORTH[taken]
  if is_to_move then return total + 60 * lines[3] + 50 * captures + 5000 * winning_moves end
  return total + 25 * lines[3] + 20 * captures + 120 * winning_moves ^ 2
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "pond", players = 2, look = "stones",
  name = { en = "Pente", zh = "夹子五子棋" },
  description = { en = "Make five in a row, or capture five pairs by flanking them.", zh = "连成五子，或夹吃对方五对棋子即胜。" },
  options = { { id = "size", name = { en = "Size", zh = "棋盘" }, choices = { 7, 13 } } },
  setup = function(level, chosen) level.rows, level.cols = chosen.size, chosen.size end,
  preview = { ".......", "...2...", ".1221..", "..121..", "..21...", ".2..1..", "......." },
  on_start = function(game)
    game.vars.taken = { 0, 0 }
    for player = 1, 2 do game:set_counter(TAKEN[player], 0) end
  end,
  moves = function(_, add) add("empty") end,
  play = function(game, move)
    local player, taken = game:player(), game.vars.taken
    game:set(move.to, player)
    local captured = game:flanked(move.to, 2)
    if #captured > 0 then
      for _, stone in ipairs(captured) do game:remove(stone) end
      taken[player] = taken[player] + #captured // 2
      game:set_counter(TAKEN[player], taken[player])
    end
    if game:longest_line(move.to) >= 5 then
      star_line(game, move.to, 5)
      game:win({ en = "Five in a row.", zh = "五子连珠。" })
    end
    if taken[player] >= PAIRS_TO_WIN then game:win({ en = "Five pairs captured.", zh = "吃满五对。" }) end
  end,
  evaluate = function(game) return strength(game, game:player(), true) - strength(game, game:opponent(), false) end,
}
