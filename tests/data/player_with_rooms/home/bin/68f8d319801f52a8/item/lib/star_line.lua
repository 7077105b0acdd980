local AXES = { { 0, 1 }, { 1, 0 }, { 1, 1 }, { 1, -1 } }

---Puts a star on each piece of a winning line, so that both players see it.
---@param game Game
---@param last Cell The piece that completed the line.
---@param length integer How many pieces make a line.
return function(game, last, length)
  for _, axis in ipairs(AXES) do
    local line = { last }
    for _, direction in ipairs({ axis, { -axis[1], -axis[2] } }) do
      local cell = game:step(last, direction)
      while cell and game:get(cell) == game:get(last) do
        line[#line + 1] = cell
        cell = game:step(cell, direction)
      end
    end
    if #line >= length then
      for _, cell in ipairs(line) do game:set_badge(cell, "star") end
    end
  end
end
