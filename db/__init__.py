"""The database: schema, migrations, views, reads and writes."""
