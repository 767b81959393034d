"""The building blocks of messages: cards, forms, custom ids, Markdown and pages."""
