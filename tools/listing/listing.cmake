# The style of the HTML listing.
suntimer_embed(heat_css "${CMAKE_CURRENT_LIST_DIR}/heat.css")
