-- Closing bonuses for `on_win`. Every cleared board scores the same, so these decide the stars.
local bonus = {}

---10 points for each second left.
---@param game Game
function bonus.time(game)
  game:add_score(10 * math.floor(game:time_left() or 0))
end

---The same, and 200 points for each move left.
---@param game Game
function bonus.time_and_moves(game)
  bonus.time(game)
  game:add_score(200 * ((game:move_limit() or game:moves()) - game:moves()))
end

return bonus
