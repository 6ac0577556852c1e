"""What the site shows to messengers and search engines: preview cards, sitemap and robots.txt."""
