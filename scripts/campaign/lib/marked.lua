---Reads a layout in which `*` is a dealt tile that the level treats specially.
---@param picture string
---@return string layout with `?` for each `*`
---@return Cell[] places where each `*` was
return function(picture)
  local places, row = {}, 0
  for line in picture:gmatch("%S[^\n]*") do
    row = row + 1
    local col = 0
    for symbol in line:gmatch("%S+") do
      col = col + 1
      if symbol == "*" then places[#places + 1] = { row = row, col = col } end
    end
  end
  return picture:gsub("%*", "?"), places
end
