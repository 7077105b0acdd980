-- Seeds are sown anticlockwise, past the house that they came from. If the last one makes two or three on the other
-- side, those are captured, with the twos and threes before them, unless that would take all that the side has.
-- A player with no seeds must be given some. The first to 25 wins.
local ROW = { 2, 1 }
local LONGEST_GAME = 300

-- A house with n seeds holds a tile of kind n + 1.
local FACES = {}
for count = 0, 48 do FACES[count + 1] = tostring(count) end

local HOUSES = {}
for col = 1, 6 do
  HOUSES[col] = { row = 2, col = col }
  HOUSES[13 - col] = { row = 1, col = col }
end

local function seeds(game, house)
  return game:get(HOUSES[house]) - 1
end

local function set_seeds(game, house, count)
  game:set_kind(HOUSES[house], count + 1)
end

local function seeds_of(game, player)
  local total = 0
  for house = player * 6 - 5, player * 6 do total = total + seeds(game, house) end
  return total
end

local function finish(game)
  local south, north = game:score(1) + seeds_of(game, 1), game:score(2) + seeds_of(game, 2)
  if south == north then game:draw() else game:win(south > north and 1 or 2) end
end

return {
  api = 3, game = "board", name = "Oware", players = 2,
  sides = { "South", "North" }, look = "tiles", faces = FACES,
  layout = { "555555", "555555" },

  moves = function(game, add)
    local me = game:player()
    local must_feed = seeds_of(game, game:opponent()) == 0
    for house = me * 6 - 5, me * 6 do
      if seeds(game, house) > (must_feed and me * 6 - house or 0) then add(HOUSES[house]) end
    end
  end,

  play = function(game, move)
    local other = game:opponent()
    local first = move.to.row == 2 and move.to.col or 13 - move.to.col
    local house, left = first, seeds(game, first)
    set_seeds(game, first, 0)
    while left > 0 do
      house = house % 12 + 1
      if house ~= first then
        set_seeds(game, house, seeds(game, house) + 1)
        left = left - 1
      end
    end

    local last, taken = house, 0
    while house >= 1 and HOUSES[house].row == ROW[other] and (seeds(game, house) == 2 or seeds(game, house) == 3) do
      taken, house = taken + seeds(game, house), house - 1
    end
    if taken > 0 and taken < seeds_of(game, other) then
      for emptied = house + 1, last do set_seeds(game, emptied, 0) end
      game:add_score(taken)
    end
    if game:score(game:player()) > 24 or game:moves() >= LONGEST_GAME then finish(game) end
  end,

  on_stuck = finish,
}
