local star_line = require("star_line")

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "shore", players = 2, rows = 6, cols = 7,
  name = { en = "Four in a row", zh = "四子棋" },
  description = { en = "Drop a disc into a column. The first line of four wins.", zh = "把棋子投入一列，先连成四子者胜。" },
  faces = { { picture = "art/dark_cat.svg" }, { picture = "art/light_cat.svg" } },
  picture_names = { ["art/hole.svg"] = "" },
  square_colours = "#4f9de8",
  on_start = function(game) for _, cell in ipairs(game:empty_cells()) do game:set_floor(cell, { picture = "art/hole.svg" }) end end,
  preview = { ".......", ".......", "...1...", "..12...", ".1221..", "122112." },
  moves = function(game, add)
    for col = 1, 7 do
      local row = 6
      while row > 0 and game:get(row, col) ~= 0 do row = row - 1 end
      if row > 0 then add(row, col) end
    end
  end,
  play = function(game, move)
    game:set(1, move.to.col, game:player())
    game:show()
    game:pack("down")
    if game:longest_line(move.to) >= 4 then
      star_line(game, move.to, 4)
      game:win({ en = "Four in a row.", zh = "四子连珠。" })
    end
  end,
}
