local COLOURS = { "red", "blue", "green", "yellow", "purple", "white" }
-- The points of the star, clockwise from the bottom, and the tip of each.
local POINTS = { "a", "b", "c", "d", "e", "f" }
local TIPS = { { 17, 5 }, { 13, 1 }, { 5, 5 }, { 1, 13 }, { 5, 17 }, { 13, 13 } }

local CHINESE = { "红", "蓝", "绿", "黄", "紫", "白" }
---@type table<string, Text>
local picture_names = { ["art/chinese_checkers/hole.svg"] = "" }
local faces, legend = {}, { ["."] = { floor = { picture = "art/chinese_checkers/hole.svg" } } }
for i, point in ipairs(POINTS) do
  faces[i] = { picture = "art/chinese_checkers/" .. COLOURS[i] .. ".svg" }
  picture_names["art/chinese_checkers/" .. COLOURS[i] .. "_home.svg"] = { en = COLOURS[i] .. " goal", zh = CHINESE[i] .. "方的终点" }
  legend[point] = { floor = legend["."].floor, region = point }
end

-- The players sit as evenly as they can, which is also how `facing` seats them.
local function home(game, player) return (player - 1) * 6 // game:players() + 1 end
local function goal(game, player) return (home(game, player) + 2) % 6 + 1 end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "festival", players = { 2, 6 }, grid = "hex", look = "stones", facing = true,
  move_limit = 150,
  name = { en = "Chinese checkers", zh = "跳棋" },
  description = { en = "Hop your ten marbles across the star, into the point of your colour.", zh = "把十颗弹珠跳到对面同色的角里。" },
  rules = {
    en = "Move one marble to an empty hole beside it, or jump over a neighbouring marble of any colour into the empty hole behind. Jumps can follow each other in one move. Nothing is captured.\nThe first to fill the opposite point wins. Other players' marbles that stay there count as yours, once one of your own has arrived.\nIf nobody has won after 150 moves each, the game is drawn.",
    zh = "每次走一颗弹珠：走到相邻的空位，或跳过相邻的任意一颗弹珠落到它后面的空位。一步之内可以连跳，不吃子。\n最先填满对面一角者获胜。只要有一颗自己的弹珠到达，别人留在那里的弹珠也算数。\n每人走满 150 步仍无人获胜，则为和棋。",
  },
  layout = [[
    _ _ _ _ _ _ _ _ _ _ _ _ d _ _ _ _
     _ _ _ _ _ _ _ _ _ _ _ d d _ _ _ _
      _ _ _ _ _ _ _ _ _ _ d d d _ _ _ _
       _ _ _ _ _ _ _ _ _ d d d d _ _ _ _
        _ _ _ _ c c c c . . . . . e e e e
         _ _ _ _ c c c . . . . . . e e e _
          _ _ _ _ c c . . . . . . . e e _ _
           _ _ _ _ c . . . . . . . . e _ _ _
            _ _ _ _ . . . . . . . . . _ _ _ _
             _ _ _ b . . . . . . . . f _ _ _ _
              _ _ b b . . . . . . . f f _ _ _ _
               _ b b b . . . . . . f f f _ _ _ _
                b b b b . . . . . f f f f _ _ _ _
                 _ _ _ _ a a a a _ _ _ _ _ _ _ _ _
                  _ _ _ _ a a a _ _ _ _ _ _ _ _ _ _
                   _ _ _ _ a a _ _ _ _ _ _ _ _ _ _ _
                    _ _ _ _ a _ _ _ _ _ _ _ _ _ _ _ _]],
  legend = legend, faces = faces, picture_names = picture_names,
  sides = {
    { name = { en = "Red", zh = "红方" }, colour = "#f0484e", face = faces[1] },
    { name = { en = "Blue", zh = "蓝方" }, colour = "#3b82e6", face = faces[2] },
    { name = { en = "Green", zh = "绿方" }, colour = "#3aa85b", face = faces[3] },
    { name = { en = "Yellow", zh = "黄方" }, colour = "#f2c02e", face = faces[4] },
    { name = { en = "Purple", zh = "紫方" }, colour = "#9b5cd6", face = faces[5] },
    { name = { en = "White", zh = "白方" }, colour = "#d9dde6", face = faces[6] },
  },
  preview = { "_ _ _ _ 2 _ _", "_ _ 3 . . 4 _", "_ _ . . . _ _", "_ 5 . . 6 _ _", "_ _ 1 _ _ _ _" },
  on_start = function(game)
    for player = 1, game:players() do
      local mark = { picture = "art/chinese_checkers/" .. COLOURS[player] .. "_home.svg" }
      for _, cell in ipairs(game:cells(POINTS[home(game, player)])) do game:set(cell, player) end
      for _, cell in ipairs(game:cells(POINTS[goal(game, player)])) do game:set_floor(cell, mark) end
    end
  end,
  moves = function(game, add)
    for _, marble in ipairs(game:tiles(game:player())) do
      add(marble, game:jumps(marble))
      for _, cell in ipairs(game:adjacent(marble)) do
        if game:get(cell) == 0 then add(marble, cell) end
      end
    end
  end,
  play = function(game, move)
    game:move(move.from, move.to)
    -- A marble that fills another player's goal wins the game for that player.
    for _, player in ipairs(game:still_in()) do
      local point = POINTS[goal(game, player)]
      if game:is_in(move.to, point) and game:count(nil, point) == 10 and game:count(player, point) > 0 then
        game:win(player, { en = "The far point is full.", zh = "对面的角已经填满。" })
      end
    end
  end,
  on_stuck = function(game) game:pass() end,
  -- Marbles that lag behind count for more, since they lose their ladders.
  evaluate = function(game)
    local tip, total = TIPS[goal(game, game:player())], 0
    for _, marble in ipairs(game:tiles(game:player())) do
      local rows, cols = marble.row - tip[1], marble.col - tip[2]
      local steps = (math.abs(rows) + math.abs(cols) + math.abs(rows + cols)) / 2
      total = total - steps - (rows * rows + rows * cols + cols * cols) / 16
    end
    return total
  end,
}
