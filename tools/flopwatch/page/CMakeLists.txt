target_sources(flopwatch_commands PRIVATE
  answer.c comparison.c frames.c heaviest.c icicle.c markup.c plots.c ranks.c report_page.c)

# The script and the style sheet become C arrays. A target of their own, since a rule serves only
# its own folder's targets.
set(assets page.css plots.js tables.js icicle.js)
add_custom_command(OUTPUT assets.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${assets}" -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/assets.c
          -P embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} DEPENDS embed.cmake ${assets} VERBATIM)
add_library(flopwatch_page_assets STATIC assets.c)
target_link_libraries(flopwatch_commands PRIVATE flopwatch_page_assets)
