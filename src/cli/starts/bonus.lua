---Ten points for each second that is left.
---@param game Game
return function(game)
  game:add_score(10 * math.floor(game:time_left() or 0))
end
