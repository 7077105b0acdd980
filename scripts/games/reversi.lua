-- Each corner, and the cell diagonally next to it, which tends to give that corner away.
local CORNERS = { { 1, 1, 2, 2 }, { 1, 8, 2, 7 }, { 8, 1, 7, 2 }, { 8, 8, 7, 7 } }
local SIDES = { { en = "Black", zh = "黑方" }, { en = "White", zh = "白方" } }

local function show_counts(game)
  for player = 1, 2 do game:set_counter(SIDES[player], game:count(player)) end
end

local function strength(game, player)
  local total = #game:flanking_cells(player)
  for _, corner in ipairs(CORNERS) do
    local owner = game:get(corner[1], corner[2])
    if owner == player then total = total + 12 end
    if owner == 0 and game:get(corner[3], corner[4]) == player then total = total - 5 end
  end
  return total + game:count(player) * (game:moves() > 48 and 0.5 or -0.05)
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "bamboo", players = 2,
  name = { en = "Reversi", zh = "黑白棋" },
  description = { en = "Trap discs between two of yours to flip them. Most discs wins.", zh = "夹住对方的棋子并翻转，终局时子多者胜。" },
  layout = { "........", "........", "........", "...21...", "...12...", "........", "........", "........" },
  faces = { { picture = "art/dark_cat.svg" }, { picture = "art/light_cat.svg" } },
  square_colours = { "#4cb872", "#43ad68" },
  on_start = show_counts,
  moves = function(_, add) add("flanking") end,
  play = function(game, move)
    local player = game:player()
    game:set(move.to, player)
    for _, disc in ipairs(game:flanked(move.to)) do game:set_kind(disc, player) end
    show_counts(game)
  end,
  on_stuck = function(game)
    if #game:flanking_cells(game:opponent()) > 0 then
      game:message({ en = "No move, so the turn passes.", zh = "无子可下，轮到对方。" })
      return game:pass()
    end
    local black, white = game:count(1), game:count(2)
    local result = { en = "Neither side can move.", zh = "双方都无子可下。" }
    if black == white then game:draw(result) else game:win(black > white and 1 or 2, result) end
  end,
  evaluate = function(game) return strength(game, game:player()) - strength(game, game:opponent()) end,
}
