-- A whole game: three in a row on a small board. Save this file, and the window reloads it.
-- `lianlian check` plays it many times and tells you how fair it is.

---@type BoardGame
return {
  api = 3,
  game = "board",
  name = "NAME",
  description = "Take turns to place a stone. Three in a line wins.",
  players = 2,
  rows = 3,
  cols = 3,

  -- Lists the legal moves of game:player(), who is 1 or 2. It must not change the game.
  -- Other moves are add(from, to), add { direction = "up" } and add { button = "id" }.
  moves = function(game, add)
    for _, cell in ipairs(game:empty_cells()) do
      add(cell)
    end
  end,

  -- Makes one of those moves. The turn then passes. Keep any state of your own in game.vars.
  play = function(game, move)
    game:set(move.to, game:player())
    if game:longest_line(move.to) >= 3 then
      game:win("Three in a line.")
    end
  end,
}
