FROM python:3.12-slim

ENV HUWIC_HOME=/data HUWIC_CACHE=/opt/huwic-cache PYTHONUNBUFFERED=1

COPY requirements/runtime.txt /source/requirements/
RUN pip install --no-cache-dir --no-deps --requirement /source/requirements/runtime.txt
COPY . /source
# The second command fetches PostgreSQL's client programs, which backups use.
RUN pip install --no-cache-dir --no-deps /source \
    && python -c "from huwic_site.servers.programs import programs_folder; programs_folder()" \
    && useradd --uid 10001 --create-home huwic \
    && install --directory --owner huwic --mode 700 /data

USER huwic
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["huwic", "web", "--host", "0.0.0.0"]
