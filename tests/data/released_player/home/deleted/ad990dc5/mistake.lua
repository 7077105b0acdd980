---@type Level
return {
  api = 2,
  layout = [[
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
  ]],
  tiles = 12,
  hints = 3,
  shuffles = 3,
  name = "Mistake",
}
