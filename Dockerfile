FROM python:3.13-slim AS build
RUN python -m venv /opt/buttonmen
WORKDIR /source
COPY requirements.txt .
RUN /opt/buttonmen/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/buttonmen/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --system buttonmen && install -d -o buttonmen -m 700 /data
COPY --from=build /opt/buttonmen /opt/buttonmen
ENV PATH=/opt/buttonmen/bin:$PATH BUTTONMEN_DATA=/data PYTHONUNBUFFERED=1
USER buttonmen
VOLUME /data
EXPOSE 8000
CMD ["buttonmen", "serve", "--host", "0.0.0.0"]
