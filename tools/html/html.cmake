# Builds the pages' frame, style and script into the command.

suntimer_embed(page_html "${CMAKE_CURRENT_LIST_DIR}/page.html")
suntimer_embed(page_css "${CMAKE_CURRENT_LIST_DIR}/page.css")
suntimer_embed(page_js "${CMAKE_CURRENT_LIST_DIR}/page.js")
