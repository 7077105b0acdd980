-- Join all three sides of the triangle with one group of stones. A corner belongs to both of its sides.
local SIZE = 8

local function touches_every_side(group)
  local top, left, slope = false, false, false
  for _, cell in ipairs(group) do
    if cell.row == 1 then top = true end
    if cell.col == 1 then left = true end
    if cell.row + cell.col == SIZE + 1 then slope = true end
  end
  return top and left and slope
end

return {
  api = 3, game = "board", name = "Y", players = 2,
  grid = "hex",
  layout = [[
    . . . . . . . .
     . . . . . . . _
      . . . . . . _ _
       . . . . . _ _ _
        . . . . _ _ _ _
         . . . _ _ _ _ _
          . . _ _ _ _ _ _
           . _ _ _ _ _ _ _
  ]],

  moves = function(game, add)
    add("empty")
  end,

  play = function(game, move)
    game:set(move.to, game:player())
    if touches_every_side(game:group(move.to)) then game:win("All three sides are joined.") end
  end,
}
