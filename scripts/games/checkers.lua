-- Kinds 1 and 2 are the men of Black and White, and 3 and 4 are their kings.
local OWNER = { 1, 2, 1, 2 }
local UP, DOWN = { { -1, -1 }, { -1, 1 } }, { { 1, -1 }, { 1, 1 } }
local ANY = { UP[1], UP[2], DOWN[1], DOWN[2] }
local WAYS = { UP, DOWN, ANY, ANY }
local CROWNING_ROW = { 1, 8 }

local function add_moves(game, piece, steps, jumps)
  for _, way in ipairs(WAYS[piece.kind]) do
    local row, col = piece.row + way[1], piece.col + way[2]
    local there = game:get(row, col)
    if there == 0 then
      steps[#steps + 1] = { from = piece, to = { row, col } }
    elseif OWNER[there] == 3 - OWNER[piece.kind] and game:get(row + way[1], col + way[2]) == 0 then
      jumps[#jumps + 1] = { from = piece, to = { row + way[1], col + way[2] } }
    end
  end
  return jumps
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "autumn", players = 2,
  name = { en = "Checkers", zh = "西洋跳棋" },
  description = { en = "Move diagonally and jump whenever you can. Take every piece to win.", zh = "斜着走，能跳吃就必须吃，吃光对方即胜。" },
  layout = { ".2.2.2.2", "2.2.2.2.", ".2.2.2.2", "........", "........", "1.1.1.1.", ".1.1.1.1", "1.1.1.1." },
  faces = {
    { picture = "art/dark_man.svg" }, { picture = "art/light_man.svg" },
    { picture = "art/dark_king.svg" }, { picture = "art/light_king.svg" },
  },
  kind_names = { [3] = { en = "Black king", zh = "黑王" }, [4] = { en = "White king", zh = "白王" } },
  square_colours = { "#f7e0b0", "#c98a54" },
  on_start = function(game) game.vars.quiet_moves = 0 end,
  moves = function(game)
    local steps, jumps = {}, {}
    if game.vars.jumper then return add_moves(game, game.vars.jumper, steps, jumps) end
    for kind = game:player(), 4, 2 do
      for _, piece in ipairs(game:tiles(kind)) do add_moves(game, piece, steps, jumps) end
    end
    return #jumps > 0 and jumps or steps
  end,
  play = function(game, move)
    local from, to, kind = move.from, move.to, game:get(move.from)
    local jumped = math.abs(to.row - from.row) == 2
    game:move(from, to)
    if jumped then game:remove((from.row + to.row) // 2, (from.col + to.col) // 2) end
    game.vars.jumper = nil
    if to.row == CROWNING_ROW[kind] then
      game:set_kind(to, kind + 2)
    elseif jumped and #add_moves(game, game:tile(to), {}, {}) > 0 then
      game.vars.jumper = game:tile(to)
      game:again()
    end
    game.vars.quiet_moves = (jumped or kind <= 2) and 0 or game.vars.quiet_moves + 1
    if game.vars.quiet_moves == 80 then
      game:draw({ en = "Forty moves each by kings alone, with no jump.", zh = "双方各四十步只动王棋且未吃子。" })
    end
  end,
  on_stuck = function(game) game:lose({ en = "No piece can move.", zh = "无棋可走。" }) end,
  evaluate = function(game)
    local worth = { 0, 0 }
    for _, piece in ipairs(game:tiles()) do
      local owner, value = OWNER[piece.kind], 150 - math.abs(piece.row - 4.5) - math.abs(piece.col - 4.5)
      if piece.kind <= 2 then
        local rows_to_go = math.abs(piece.row - CROWNING_ROW[owner])
        value = rows_to_go == 7 and 108 or 107 - rows_to_go -- A man at home keeps kings out.
      end
      worth[owner] = worth[owner] + value
    end
    -- As a share of what is left, so that whoever is ahead likes to trade.
    return (worth[game:player()] - worth[game:opponent()]) / (worth[1] + worth[2] + 1000)
  end,
}
