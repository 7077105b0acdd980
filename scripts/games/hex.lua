local GOALS = { { "top", "bottom" }, { "left", "right" } }

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "meadow", players = 2, grid = "hex",
  name = { en = "Hex", zh = "六贯棋" },
  description = { en = "Join your two sides with a chain of stones.", zh = "用自己的棋子连通棋盘上同色的两条边。" },
  rules = {
    en = "Take turns to put a stone on any empty hexagon. Stones never move.\nRed wins by joining the two red sides, and Blue the two blue ones. A corner belongs to both of its sides.\nA game cannot be drawn: the only way to stop a chain is to make your own.",
    zh = "双方轮流在任一空格落子，棋子不再移动。\n红方连通两条红边即胜，蓝方连通两条蓝边即胜。角上的格子同时属于两条边。\n没有和棋：挡住对方的唯一办法就是自己连通。",
  },
  options = { { id = "size", name = { en = "Size", zh = "大小" }, choices = { 9, 7, 11 } } },
  setup = function(level, chosen) level.rows, level.cols = chosen.size, chosen.size end,
  sides = { { en = "Red", zh = "红方" }, { en = "Blue", zh = "蓝方" } },
  faces = { { picture = "art/hex/red.svg" }, { picture = "art/hex/blue.svg" } },
  square_colours = { "#fff6e0", "#f3e0b8" },
  region_colours = { top = "#f0484e", bottom = "#f0484e", left = "#3b82e6", right = "#3b82e6" },
  preview = { ". . 1 .", "2 1 2 .", ". 1 2 .", "1 . . ." },
  moves = function(_, add) add("empty") end,
  play = function(game, move)
    game:set(move.to, game:player())
    if game:joins(move.to, table.unpack(GOALS[game:player()])) then
      for _, stone in ipairs(game:group(move.to)) do game:set_badge(stone, "star") end
      game:win({ en = "The chain is complete.", zh = "两边已经连通。" })
    end
  end,
}
